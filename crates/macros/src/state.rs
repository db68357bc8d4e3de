//! `#[behavior]` and `#[data]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{DeriveInput, Path, Token};

/// The optional arguments `name = "..."` and `part`.
#[derive(Default)]
pub struct Options {
    name: Option<String>,
    part: bool,
}

impl Parse for Options {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut options = Self::default();
        while !input.is_empty() {
            match input.parse::<syn::Ident>()? {
                key if key == "name" => {
                    input.parse::<Token![=]>()?;
                    options.name = Some(input.parse::<syn::LitStr>()?.value());
                }
                key if key == "part" => options.part = true,
                key => {
                    return Err(syn::Error::new(key.span(), "the options are `name = \"...\"` and, for data, `part`"));
                }
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(options)
    }
}

pub fn behavior(saved: &Options, item: &DeriveInput) -> TokenStream {
    if !item.generics.params.is_empty() {
        let problem = "a behavior can't be generic or borrow: saves know it by one name";
        return syn::Error::new_spanned(&item.generics, problem).into_compile_error();
    }
    let name = &item.ident;
    let item = with_derives(item);
    let registration = registration(saved, name, &quote!(BehaviorData), &quote!(behavior::<#name, _>));
    quote!(#item #registration)
}

pub fn data(saved: &Options, item: &DeriveInput) -> TokenStream {
    let name = &item.ident;
    let constructor = if saved.part { quote!(part::<#name>) } else { quote!(data::<#name>) };
    // A generic type has no one name to be saved under, so it can only be a field of something else.
    let registration = item.generics.params.is_empty().then(|| registration(saved, name, &quote!(Data), &constructor));
    let item = with_derives(item);
    quote!(#item #registration)
}

/// Adds the derives that the author hasn't written.
fn with_derives(item: &DeriveInput) -> TokenStream {
    let written: Vec<Path> = item
        .attrs
        .iter()
        .filter(|attribute| attribute.path().is_ident("derive"))
        .filter_map(|attribute| attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok())
        .flatten()
        .collect();
    let needed = [
        ("Clone", quote!(::core::clone::Clone)),
        ("Debug", quote!(::core::fmt::Debug)),
        ("Serialize", quote!(::dacapo::__private::serde::Serialize)),
        ("Deserialize", quote!(::dacapo::__private::serde::Deserialize)),
    ];
    let missing = needed
        .iter()
        .filter(|(name, _)| !written.iter().any(|path| path.segments.last().is_some_and(|last| last.ident == name)))
        .map(|(_, path)| path);
    // The author's `#[derive]`s may be what introduces the `serde` attribute, so ours goes after them.
    let mut item = item.clone();
    item.attrs.push(syn::parse_quote!(#[serde(crate = "::dacapo::__private::serde")]));
    quote!(#[derive(#(#missing),*)] #item)
}

fn registration(saved: &Options, name: &syn::Ident, marker: &TokenStream, constructor: &TokenStream) -> TokenStream {
    let saved = saved.name.clone().unwrap_or(name.to_string());
    quote! {
        const _: () = {
            use ::dacapo::__private as engine;
            static REGISTRATION: engine::Registration =
                engine::Registration::#constructor(#saved, ::core::module_path!());
            engine::inventory::submit!(engine::Listed(&REGISTRATION));
            impl engine::#marker for #name {
                fn registration() -> &'static engine::Registration {
                    // Using the static keeps the linker from dropping the entry beside it on wasm.
                    ::core::hint::black_box(&REGISTRATION)
                }
            }
        };
    }
}
