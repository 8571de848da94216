//! An output file is written whole or not at all, and never over an input.

use crate::support::{Folder, Run, finish, png, yaml};

const MAP: &str = "S.G\n";

#[test]
fn an_output_is_never_written_over_an_input() {
    let image = png(image::GrayImage::from_raw(2, 1, vec![255; 2]).unwrap());
    let description = yaml(&[("image", "map.png")]);
    let folder = Folder::new()
        .with("map.png", &image)
        .with("map.yaml", &description);
    std::fs::hard_link(folder.path("map.png"), folder.path("twin.png")).unwrap();
    for arguments in [
        "route map.png --picture ./map.png",
        "route map.yaml --picture map.png",
        "route map.png --picture twin.png",
        "pack map.yaml -o map.yaml",
        "pack map.yaml -o map.png",
    ] {
        folder.run(arguments).refuses(&["is an input"]);
    }
    let redirected = folder
        .command("route - --picture map.png")
        .stdin(std::fs::File::open(folder.path("map.png")).unwrap())
        .output();
    Run::from(redirected.unwrap()).refuses(&["is an input"]);
    assert_eq!(
        (folder.read("map.png"), folder.read("map.yaml")),
        (image, description.into_bytes())
    );
}

#[test]
fn a_refused_job_leaves_an_older_output_alone() {
    let folder = Folder::new().with("p.png", "older");
    folder.run_with("route - --picture p.png", "S?G").exits(2);
    folder
        .run_with("route - --picture p.jpg", MAP)
        .refuses(&[".png or .svg"]);
    folder
        .run_with("route - --picture gone/p.png", MAP)
        .refuses(&["gone/p.png", "cannot be written"]);
    assert_eq!(
        (folder.names(), folder.read("p.png")),
        (vec!["p.png".into()], b"older".to_vec())
    );
    folder.run_with("route - --picture p.png", MAP).exits(0);
    assert!(folder.read("p.png").starts_with(b"\x89PNG") && folder.names() == ["p.png"]);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_midway_leaves_nothing() {
    let folder = Folder::new()
        .with("map.txt", (".".repeat(99) + "\n").repeat(99))
        .with("p.png", "older")
        .with("p.rs", "older");
    for arguments in ["route map.txt --picture p.png", "pack map.txt -o p.rs"] {
        let mut limited = folder.shell(&format!(
            r#"trap '' XFSZ; ulimit -f 1; exec "$IGNATIUS" {arguments}"#
        ));
        finish(&mut limited, b"").refuses(&["cannot be written"]);
    }
    assert_eq!(folder.names(), ["map.txt", "p.png", "p.rs"]);
    assert_eq!([folder.read("p.png"), folder.read("p.rs")], [b"older"; 2]);
}

#[test]
#[cfg(unix)]
fn a_link_and_the_permissions_of_an_older_output_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new().with("real.rs", "older");
    std::fs::set_permissions(folder.path("real.rs"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.rs", folder.path("link.rs")).unwrap();
    folder.run_with("pack - -o link.rs", MAP).exits(0);
    assert!(
        folder.path("link.rs").is_symlink() && folder.read("real.rs").starts_with(b"// Written")
    );
    assert_eq!(
        folder
            .path("real.rs")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}
