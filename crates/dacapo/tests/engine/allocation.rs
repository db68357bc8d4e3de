//! A steady tick and frame allocate nothing.

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};

use crate::scenes::{busy, gallery};

#[test]
fn a_steady_tick_and_frame_allocate_nothing() {
    let mut test = busy().setup(gallery).setup(|world| world.layer("world").sort_by_y = true).test();
    let mut picture = Picture::new(uvec2(200, 120)).unwrap();
    let mut play = |ticks: u16| {
        for tick in 0..ticks {
            test.point([f32::from(tick % 200), 60.0])
                .mouse(PointerButton::Left, tick % 50 < 20)
                .stick([0.0, f32::from(tick % 3) - 1.0]);
            test.run(1).draw(Shot { lag: 0.5, ..default() }, &mut picture);
        }
    };
    play(1200);
    assert_eq!(allocation_counter::measure(|| play(600)).count_total, 0);
}
