package gpucc.backend.mir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A loop whose blocks are contiguous, from its header to its only latch, after its preheader. */
public final class MachineLoop {
  private final @Nullable MachineLoop parent;
  private final int depth;
  private final boolean divergent;
  private @Nullable MachineBlock header;
  private @Nullable MachineBlock latch;

  public MachineLoop(@Nullable MachineLoop parent, boolean divergent) {
    this.parent = parent;
    this.depth = parent == null ? 1 : parent.depth + 1;
    this.divergent = divergent;
  }

  public void setBounds(MachineBlock first, MachineBlock last) {
    header = first;
    latch = last;
  }

  public @Nullable MachineLoop parent() {
    return parent;
  }

  public int depth() {
    return depth;
  }

  /** Whether lanes may leave on different iterations or by different exits. */
  public boolean isDivergent() {
    return divergent;
  }

  public MachineBlock preheader() {
    return Objects.requireNonNull(header().dominator());
  }

  public MachineBlock header() {
    return Objects.requireNonNull(header);
  }

  public MachineBlock latch() {
    return Objects.requireNonNull(latch);
  }

  public boolean contains(MachineBlock block) {
    return header().index() <= block.index() && block.index() <= latch().index();
  }
}
