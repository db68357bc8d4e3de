//! Plays Tether.

fn main() -> dacapo::Result {
    tether::game().run()
}
