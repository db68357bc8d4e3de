//! Cards that light up under the mouse, and that it or any finger can drag.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Pointers").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    for place in [-2.0, -1.0, 0.0, 1.0, 2.0] {
        let mut card = world.spawn(Shape::rounded([100.0, 140.0], 12.0));
        card.at([320.0 + place * 70.0, 180.0]).rotated(place * 0.15).with(Card).child("hero");
        card.child(Shape::rounded([100.0, 140.0], 12.0).outline(3.0)).tinted(Color::BLUE);
    }
}

#[behavior]
struct Card;

impl SpriteBehavior for Card {
    fn pointer(&mut self, me: &mut Me, pointer: PointerEvent) {
        match pointer.kind {
            PointerKind::Within => me.tint = if pointer.topmost { Color::YELLOW } else { Color::WHITE },
            PointerKind::Leave => me.tint = Color::WHITE,
            PointerKind::Down => me.drag(&pointer),
            _ => {}
        }
    }
}
