//! `#[behavior]` and `#[data]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{DeriveInput, Path, Token};

pub fn behavior(item: &DeriveInput) -> TokenStream {
    if !item.generics.params.is_empty() {
        let problem = "a behavior can't be generic or borrow: saves know it by one name";
        return syn::Error::new_spanned(&item.generics, problem).into_compile_error();
    }
    let name = &item.ident;
    let item = with_derives(item);
    let registration = registration(name, &quote!(BehaviorData), &quote!(behavior::<#name, _>));
    quote!(#item #registration)
}

pub fn data(item: &DeriveInput) -> TokenStream {
    let name = &item.ident;
    // A generic type has no one name to be saved under, so it can only be a field of something else.
    let registration =
        item.generics.params.is_empty().then(|| registration(name, &quote!(Data), &quote!(data::<#name>)));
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

fn registration(name: &syn::Ident, marker: &TokenStream, constructor: &TokenStream) -> TokenStream {
    quote! {
        const _: () = {
            use ::dacapo::__private as engine;
            static REGISTRATION: engine::Registration =
                engine::Registration::#constructor(::core::stringify!(#name), ::core::module_path!());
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
