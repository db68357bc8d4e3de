//! Plays Tank Army.

fn main() -> dacapo::Result {
    tank_army::game().run()
}
