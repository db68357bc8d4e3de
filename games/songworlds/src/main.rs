//! Plays Songworlds.

fn main() -> dacapo::Result {
    songworlds::game().run()
}
