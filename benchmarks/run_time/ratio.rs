//! A criterion measurement of two alternating workloads, so that both have the same noise.

use std::time::{Duration, Instant};

use criterion::measurement::{Measurement, ValueFormatter};
use criterion::{Criterion, SamplingMode, Throughput};

pub type Harness = Criterion<Ratio>;

pub fn create_harness() -> Harness {
    Criterion::default()
        .with_measurement(Ratio)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args()
}

pub fn measure_time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Reports the time of `subject` divided by that of `baseline`. Each runs one batch of work, and
/// returns the duration of its measured part.
pub fn compare_times(
    harness: &mut Harness,
    name: &str,
    mut subject: impl FnMut() -> Duration,
    mut baseline: impl FnMut() -> Duration,
) {
    let (group, case) = name.split_once('/').unwrap();
    harness.benchmark_group(group).sampling_mode(SamplingMode::Flat).bench_function(
        case,
        |bencher| {
            bencher.iter_custom(|round_count| {
                let run_round = |_| {
                    let (first_time, baseline_time) = (subject(), baseline() + baseline());
                    (first_time + subject()).div_duration_f64(baseline_time)
                };
                // The median excludes the rounds that another process has interrupted.
                let mut ratios: Vec<_> = (0..round_count).map(run_round).collect();
                ratios.sort_by(f64::total_cmp);
                // Criterion divides by the number of rounds.
                ratios[ratios.len() / 2] * round_count as f64
            });
        },
    );
}

pub struct Ratio;

impl Measurement for Ratio {
    type Intermediate = ();
    type Value = f64;

    fn start(&self) {}

    fn end(&self, (): ()) -> f64 {
        unreachable!("`iter_custom` gives the value")
    }

    fn add(&self, a: &f64, b: &f64) -> f64 {
        a + b
    }

    fn zero(&self) -> f64 {
        0.0
    }

    fn to_f64(&self, value: &f64) -> f64 {
        *value
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        self
    }
}

impl ValueFormatter for Ratio {
    fn scale_values(&self, _: f64, _: &mut [f64]) -> &'static str {
        "x"
    }

    fn scale_throughputs(&self, _: f64, _: &Throughput, _: &mut [f64]) -> &'static str {
        "x"
    }

    fn scale_for_machines(&self, _: &mut [f64]) -> &'static str {
        "x"
    }
}
