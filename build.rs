fn main() {
    // These folders are embedded, and Cargo would not notice a new file in them.
    println!("cargo::rerun-if-changed=data/table");
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-changed=static");
}
