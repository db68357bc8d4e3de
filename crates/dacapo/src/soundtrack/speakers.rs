//! The sound device, which may be missing or go away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, DeviceType, ErrorKind, FromSample, InterfaceType, SampleFormat, SizedSample, StreamConfig};
use dacapo_audio::{Conductor, Mixer};
use dacapo_core::{Error, Output, Result, Ticks};

use crate::platform::warn;

/// The frames in a buffer, if the device allows it: about 10 ms.
const BUFFER: u32 = 512;

#[derive(Default)]
pub(super) struct Speakers {
    open: Option<Open>,
    /// Ticks until the next attempt to open a device, and how many have failed.
    wait: u32,
    failures: u32,
}

struct Open {
    conductor: Conductor,
    output: Option<Output>,
    lost: Arc<AtomicBool>,
    _stream: cpal::Stream,
}

impl Speakers {
    /// Call it on each tick. Gives the device's conductor, and what kind of output it is if the platform tells.
    pub fn conductor(&mut self) -> Option<(&mut Conductor, Option<Output>)> {
        if self.open.take_if(|open| open.lost.load(Relaxed)).is_some() {
            (self.wait, self.failures) = (Ticks::PER_SECOND / 4, 0);
        }
        if self.open.is_none() && self.wait == 0 {
            let first = self.failures == 0;
            self.open =
                open().inspect_err(|cause| _ = first.then(|| warn(&Error::about("there is no sound", cause)))).ok();
            // Looking for a device takes time from a frame, so it is done ever more rarely.
            (self.wait, self.failures) = ((2 * Ticks::PER_SECOND) << self.failures.min(5), self.failures + 1);
        }
        self.wait = self.wait.saturating_sub(1);
        self.open.as_mut().map(|open| (&mut open.conductor, open.output))
    }
}

fn open() -> Result<Open> {
    let device = cpal::default_host().default_output_device().ok_or_else(|| Error::new("no device was found"))?;
    let usual = device.default_output_config().map_err(Error::new)?;
    let output = device.description().ok().and_then(|about| match (about.device_type(), about.interface_type()) {
        (DeviceType::Headphones | DeviceType::Headset, _) => Some(Output::Headphones),
        (DeviceType::Speaker, InterfaceType::BuiltIn) => Some(Output::Speaker),
        _ => None,
    });
    let build = match usual.sample_format() {
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::F64 => build::<f64>,
        _ => build::<f32>,
    };
    let start = |buffer_size| {
        let (config, lost) = (StreamConfig { buffer_size, ..usual.config() }, Arc::<AtomicBool>::default());
        let (conductor, mixer) = Conductor::new(Arc::default(), config.sample_rate);
        let stream = build(&device, config, mixer, lost.clone())?;
        stream.play().map(|()| Open { conductor, output, lost, _stream: stream })
    };
    start(BufferSize::Fixed(BUFFER)).or_else(|_| start(BufferSize::Default)).map_err(Error::new)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut mixer: Mixer,
    lost: Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::Error> {
    let (channels, mut frames) = (usize::from(config.channels).max(1), [[0.0; 2]; BUFFER as usize]);
    let fill = move |samples: &mut [T], _: &_| {
        for samples in samples.chunks_mut(frames.len() * channels) {
            let frames = &mut frames[..samples.len() / channels];
            mixer.render(frames);
            for (samples, &mut [left, right]) in samples.chunks_mut(channels).zip(frames) {
                let sides = if channels == 1 { [(left + right) / 2.0, 0.0] } else { [left, right] };
                let all = sides.into_iter().chain(std::iter::repeat(0.0));
                samples.iter_mut().zip(all).for_each(|(sample, level)| *sample = T::from_sample(level));
            }
        }
    };
    // Another device may be another kind of output, so a change of device opens it again too.
    let fail = move |fault: cpal::Error| {
        _ = lost.fetch_or(!matches!(fault.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied), Relaxed)
    };
    device.build_output_stream(config, fill, fail, None)
}
