package gpucc.boundary.plan;

/** A piece of generated code. The user's tokens stay tokens, so they keep their locations. */
public sealed interface Fragment {
  record Text(String text) implements Fragment {}

  record Source(Range range) implements Fragment {}
}
