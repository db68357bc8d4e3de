//! Plays Voidrun.

fn main() -> dacapo::Result {
    voidrun::game().run()
}
