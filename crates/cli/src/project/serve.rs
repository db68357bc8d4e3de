//! Serving a folder to this machine, to try it.

use std::path::Path;

use dacapo_core::{Error, Result};
use tiny_http::{Header, Response, Server};

pub(super) fn run(folder: &Path, port: u16) -> Result {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|cause| Error::about(format!("can't serve on port {port}; name another with --serve PORT"), cause))?;
    crate::print(format_args!("serving on http://{}/ until Ctrl+C", server.server_addr()))?;
    for request in server.incoming_requests() {
        let name = request.url().split(['?', '#']).next().unwrap_or_default().trim_start_matches('/');
        let name = if name.is_empty() { "index.html" } else { name };
        // Only the folder's own files are served, whatever an address holds.
        let mut files = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let bytes = files.find(|file| file.file_name() == name).and_then(|file| std::fs::read(file.path()).ok());
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("json") => "application/json",
            Some("png") => "image/png",
            Some("wasm") => "application/wasm",
            _ => "application/octet-stream",
        };
        let (status, headers) = (if bytes.is_some() { 200 } else { 404 }, Header::from_bytes("Content-Type", kind));
        let response = headers.into_iter().fold(Response::from_data(bytes.unwrap_or_default()), Response::with_header);
        // A browser that has gone away needs no answer.
        let _ = request.respond(response.with_status_code(status));
    }
    Ok(())
}
