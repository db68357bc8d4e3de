//! `assets!`.

use std::path::Path;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::LitStr;
use walkdir::WalkDir;

pub fn expand(folder: Option<LitStr>) -> syn::Result<TokenStream> {
    let error = |problem: String| syn::Error::new(Span::call_site(), problem);
    let package = std::env::var("CARGO_MANIFEST_DIR").map_err(|_| error("assets!() needs Cargo".into()))?;
    let root = Path::new(&package).join(folder.map_or("assets".into(), |folder| folder.value()));

    let mut files = Vec::new();
    let walk = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
    // Hidden files are never assets, and may be private.
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let entry = entry.map_err(|cause| error(format!("can't read the assets folder: {cause}")))?;
        if entry.file_type().is_file() {
            let inside = entry.path().strip_prefix(&root).unwrap_or(entry.path());
            let name = inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            let path = entry.path().to_string_lossy();
            files.push(quote!((#name, ::core::include_bytes!(#path))));
        }
    }

    let root = root.to_string_lossy();
    Ok(quote!({
        #[cfg(all(debug_assertions, not(target_arch = "wasm32")))]
        let assets = ::dacapo::Assets::folder(#root);
        #[cfg(not(all(debug_assertions, not(target_arch = "wasm32"))))]
        let assets = ::dacapo::Assets::embedded(&[#(#files),*]);
        assets
    }))
}
