//! `#[behavior]` and `#[data]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{DeriveInput, Path, Token};

/// The optional `name = "..."` argument.
pub struct SavedName(Option<String>);

impl Parse for SavedName {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if input.is_empty() {
            return Ok(Self(None));
        }
        let key: syn::Ident = input.parse()?;
        if key != "name" {
            return Err(syn::Error::new(key.span(), "the only option is `name = \"...\"`"));
        }
        input.parse::<Token![=]>()?;
        Ok(Self(Some(input.parse::<syn::LitStr>()?.value())))
    }
}

pub fn behavior(saved: &SavedName, item: &DeriveInput) -> TokenStream {
    if !item.generics.params.is_empty() {
        let problem = "a behavior can't be generic or borrow: saves know it by one name";
        return syn::Error::new_spanned(&item.generics, problem).into_compile_error();
    }
    let name = &item.ident;
    let item = with_derives(item);
    let registration = registration(saved, name, &quote!(BehaviorData), &quote!(behavior::<#name, _>));
    quote!(#item #registration)
}

pub fn data(saved: &SavedName, item: &DeriveInput) -> TokenStream {
    let name = &item.ident;
    // A generic type has no one name to be saved under, so it can only be a field of something else.
    let registration =
        item.generics.params.is_empty().then(|| registration(saved, name, &quote!(Data), &quote!(data::<#name>)));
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

fn registration(saved: &SavedName, name: &syn::Ident, marker: &TokenStream, constructor: &TokenStream) -> TokenStream {
    let saved = saved.0.clone().unwrap_or(name.to_string());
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
