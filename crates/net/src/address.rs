//! Addresses as people type them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

use dacapo_core::online::PORT;
use dacapo_core::{Error, Result};

/// Reads `HOST`, `HOST:PORT` or `PORT`, which is on `usual`. Looking up a name can take seconds.
pub fn resolve(text: &str, usual: Ipv4Addr) -> Result<SocketAddr> {
    let text = text.trim();
    let bare = text.trim_start_matches(':');
    if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip, PORT).into());
    }
    if bare.bytes().all(|byte| byte.is_ascii_digit()) {
        let port =
            bare.parse().map_err(|_| "give a name or an IP address, a port up to 65535, or both with a colon between");
        return port.map(|port| (usual, port).into()).map_err(|cause| Error::about(format!("{text:?}"), cause));
    }
    let found = if text.contains(':') { text.to_socket_addrs() } else { (text, PORT).to_socket_addrs() };
    let found = found.map_err(|cause| Error::about(format!("can't find {text:?}"), cause))?;
    // A host that names only its port listens on IPv4.
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| Error::new(format!("{text:?} has no address")))
}

/// Where others can reach a socket that is bound to `own`.
pub fn describe(own: SocketAddr) -> String {
    let interfaces = if own.ip().is_unspecified() { if_addrs::get_if_addrs().unwrap_or_default() } else { Vec::new() };
    let outward = interfaces.iter().filter(|found| !found.is_loopback() && found.ip().is_ipv4() == own.is_ipv4());
    let all: Vec<_> = outward.take(3).map(|found| SocketAddr::new(found.ip(), own.port()).to_string()).collect();
    if all.is_empty() { own.to_string() } else { all.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_or_a_host_may_be_left_out() {
        let read = |text| resolve(text, Ipv4Addr::LOCALHOST).map(|found| found.to_string()).map_err(|e| e.to_string());
        for (text, meant) in [
            ("9000", "127.0.0.1:9000"),
            (" :9000 ", "127.0.0.1:9000"),
            ("127.0.0.2", "127.0.0.2:7460"),
            ("127.0.0.2:5", "127.0.0.2:5"),
            ("::1", "[::1]:7460"),
            ("[::1]", "[::1]:7460"),
            ("[::1]:5", "[::1]:5"),
        ] {
            assert_eq!(read(text).as_deref(), Ok(meant));
        }
        for text in ["", "70000", "127.0.0.1:port"] {
            assert!(read(text).unwrap_err().contains(&format!("{text:?}")), "{text}");
        }
    }
}
