#![allow(missing_docs)]
use slidebase::*;
use slidebase_gen::Generator;
use slidebase_search::{Budget, Guided};
use std::time::Instant;
fn cpu() -> f64 {
    std::fs::read_to_string("/proc/thread-self/schedstat")
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1e9
}
// lab DIR SET METRIC FILE|GOAL:COUNT RUNS THREADS [SKIP TAKE]
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let set = match &a[2][..] {
        "small" => Patterns::Small,
        "large" => Patterns::Large,
        _ => Patterns::Standard,
    };
    let metric: Metric = a[3].parse().unwrap();
    let (goal, mut cases): (Position, Vec<(Option<u32>, Position)>) = match a[4].split_once(':') {
        Some((g, n)) => {
            let g = Goal::parse_board(g).unwrap();
            let c = Tablebase::new("")
                .solver(&g)
                .sample(Difficulty::Any, 5)
                .unwrap()
                .take(n.parse().unwrap())
                .map(|p| (None, p.unwrap()))
                .collect();
            (g, c)
        }
        None => {
            let t = std::fs::read_to_string(&a[4]).unwrap();
            let rows = || t.lines().filter_map(|l| l.split_once('\t'));
            (
                rows().find(|r| r.0 == "goal").unwrap().1.parse().unwrap(),
                rows().filter_map(|(d, p)| Some((Some(d.parse().ok()?), p.parse().unwrap()))).collect(),
            )
        }
    };
    if a.len() > 7 {
        cases = a[7].split(',').map(|n| cases[n.parse::<usize>().unwrap() - 1].clone()).collect();
    }
    let id = slidebase_table::store::Identity {
        metric,
        patterns: set,
        ..slidebase_table::store::Identity::new(TableKind::Patterns, &goal)
    };
    let mut file = TableFile::named(std::path::Path::new(&a[1]), id);
    let threads: usize = a[6].parse().unwrap();
    let t = Instant::now();
    if std::env::var("MEM").is_ok() {
        let b = Generator::new().threads(threads).generate_bytes(&file).unwrap();
        let st = std::fs::read_to_string("/proc/self/stat").unwrap();
        let st: Vec<_> = st.split(' ').collect();
        println!("built {:?} {} bytes, ticks {} {}", t.elapsed(), b.len(), st[13], st[14]);
        file = TableFile::from_bytes(b).unwrap();
    } else if Generator::new().threads(threads).force(std::env::var("FORCE").is_ok()).generate(&file).unwrap()
    {
        println!("built {:?} {} bytes", t.elapsed(), file.path().metadata().unwrap().len());
    }
    let guided = Guided::open(&file, &goal).unwrap();
    for run in 0..a[5].parse().unwrap() {
        let (t, c) = (Instant::now(), cpu());
        let (mut nodes, mut sum) = (0, 0);
        for (d, p) in &cases {
            let t = Instant::now();
            let proof = guided.search(p, u32::MAX, Budget { threads, ..Budget::UNLIMITED }).unwrap();
            let m = proof.moves.unwrap();
            assert_eq!(p.after(&m).unwrap(), goal);
            assert!(d.is_none_or(|d| d == metric.length(&m) as u32), "{p}");
            nodes += proof.nodes;
            sum += proof.lower_bound;
            if std::env::var("V").is_ok() {
                println!("  {p} {} {} {:?}", proof.lower_bound, proof.nodes, t.elapsed());
            }
        }
        let (t, c) = (t.elapsed(), cpu() - c);
        let h: u32 = if run == 0 {
            cases.iter().map(|(_, p)| guided.search(p, 0, Budget::UNLIMITED).unwrap().lower_bound).sum()
        } else {
            0
        };
        println!(
            "sum {sum} h {h} nodes {nodes} wall {t:.2?} cpu {c:.3} ({:.0} ns/node)",
            c * 1e9 / nodes as f64
        );
    }
}
