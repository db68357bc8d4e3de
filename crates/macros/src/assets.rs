//! `assets!`.

use std::path::Path;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::LitStr;

pub fn expand(folder: Option<LitStr>) -> syn::Result<TokenStream> {
    let error = |problem: String| syn::Error::new(Span::call_site(), problem);
    let package = std::env::var("CARGO_MANIFEST_DIR").map_err(|_| error("assets!() needs Cargo".into()))?;
    let root = Path::new(&package).join(folder.map_or("assets".into(), |folder| folder.value()));

    let files = dacapo_files::list(&root).map_err(|cause| error(format!("can't read the assets folder: {cause}")))?;
    let groups = files.iter().filter_map(|(name, _)| dacapo_files::marked_group(name));
    let (variable, packed) =
        (dacapo_files::PACKS, groups.filter(|_| std::env::var_os(dacapo_files::PACKS).is_some()).collect::<Vec<_>>());
    let packs = packed.iter().map(|group| dacapo_files::pack_of(group));
    let files = files.iter().filter(|(name, _)| dacapo_files::group_of(name, &packed).is_none()).map(|(name, path)| {
        let path = path.to_string_lossy();
        quote!((#name, ::core::include_bytes!(#path)))
    });
    // Cargo watches the files that are included, but only a build script makes it watch for new ones.
    if std::env::var_os("OUT_DIR").is_none() {
        let script = r#"fn main() { println!("cargo::rerun-if-changed=assets"); }"#;
        return Err(error(format!(
            "add a build.rs beside Cargo.toml, so that a release build notices new assets:\n{script}"
        )));
    }

    let root = root.to_string_lossy();
    Ok(quote!({
        #[cfg(all(debug_assertions, not(target_arch = "wasm32")))]
        let assets = ::dacapo::Assets::folder(#root);
        #[cfg(not(all(debug_assertions, not(target_arch = "wasm32"))))]
        let assets = ::dacapo::Assets::embedded(&[#(#files),*]) #(.with_pack(#packs))*;
        // This has Cargo build it again when the variable changes.
        let _ = ::core::option_env!(#variable);
        assets
    }))
}
