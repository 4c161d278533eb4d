package gpucc.sema.tree;

/** A target of jumps, compared by identity. */
public final class Label {
  public final String name;

  public Label(String name) {
    this.name = name;
  }
}
