// A finished game opens no console on Windows.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> dacapo::Result {
    lamplighter::game().run()
}
