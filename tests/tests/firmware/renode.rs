//! The micro:bit v2, which QEMU lacks, in Renode. `tests/renode` runs these.

use ignatius_tests::families;

use crate::answers::{hard_jobs, over_a_pty};
use crate::boot::assert_is_demo;
use crate::rig::{Device, Job, Target};
use crate::rules::a_job_of_each_rule;

const V2: Target = Target::MicrobitV2;

#[test]
#[ignore = "needs Renode: run tests/renode"]
fn it_prints_the_committed_text_and_answers_the_command() {
    let device = Device::boot(V2);
    assert_is_demo(V2, &device.demo_text());
    Job::uniform(0).succeeds(&device, |passing| passing.intact());
}

#[test]
#[ignore = "needs Renode: run tests/renode"]
fn it_solves_a_job_of_each_kind() {
    over_a_pty(V2, |board| {
        for job in hard_jobs(V2).into_iter().chain(a_job_of_each_rule(V2)) {
            job.solve_on(board);
        }
        Job::escape_on(&families::nightmares().next().unwrap(), board);
    });
}
