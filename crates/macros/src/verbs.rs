//! `#[verbs]`, which lets `Me` do all that the world can with each method written once.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Expr, FnArg, ImplItem, ItemImpl, Visibility};

/// `receiver` is how to reach the block's type from a `Me`, such as `world` or `view()`.
pub fn expand(receiver: &Expr, block: &ItemImpl) -> TokenStream {
    let methods = block.items.iter().filter_map(|item| match item {
        ImplItem::Fn(method) if matches!(method.vis, Visibility::Public(_)) => Some(method),
        _ => None,
    });
    let forwarded = methods.map(|method| {
        let signature = &method.sig;
        let name = &signature.ident;
        let docs = method.attrs.iter().filter(|attribute| attribute.path().is_ident("doc"));
        let types = signature.generics.type_params().map(|parameter| &parameter.ident);
        let arguments = signature.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(argument) => Some(&argument.pat),
            FnArg::Receiver(_) => None,
        });
        quote!(#(#docs)* #[inline] pub #signature { self.#receiver.#name::<#(#types),*>(#(#arguments),*) })
    });
    quote!(#block impl crate::Me<'_> { #(#forwarded)* })
}
