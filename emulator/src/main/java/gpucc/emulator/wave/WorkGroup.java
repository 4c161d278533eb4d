package gpucc.emulator.wave;

import org.jspecify.annotations.Nullable;

/** One block: its waves, LDS and barriers. A host thread reuses it for block after block. */
public final class WorkGroup {
  public final GroupShape shape;
  public final Lds lds;
  public final Barriers barriers;
  public final Wave[] waves;

  /** Null unless launches are timed. */
  public @Nullable AccessMeter meter;

  /** The block's linear index in the grid. */
  public long index;

  public WorkGroup(GroupShape shape, Workspace workspace) {
    this.shape = shape;
    lds = new Lds(shape.ldsBytes(), shape.checkRaces());
    waves = new Wave[shape.waves()];
    for (int i = 0; i < waves.length; i++) waves[i] = new Wave(this, i, shape, workspace);
    barriers = new Barriers(waves, shape.namedBarriers(), lds);
  }

  /** Makes this the block {@code blockIndex}, with garbage in all its storage. */
  public void reset(long blockIndex) {
    index = blockIndex;
    lds.reset();
    barriers.reset();
    for (Wave wave : waves) wave.reset();
  }
}
