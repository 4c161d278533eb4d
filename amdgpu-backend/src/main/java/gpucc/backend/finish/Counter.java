package gpucc.backend.finish;

import gpucc.isa.Generation;
import gpucc.isa.Target;

/** A hardware counter of unfinished memory operations, under its gfx12 name. */
enum Counter {
  /** {@code vmcnt}; before gfx10 it also counts stores. */
  LOAD,
  /** {@code vscnt}, from gfx10. */
  STORE,
  /** {@code lgkmcnt}; before gfx12 it also counts scalar loads and messages. */
  DS,
  KM,
  /** gfx1250: operations that may still be replayed, and so need their sources. */
  X;

  static final int COUNT = 5;

  static Counter ofStores(Target target) {
    return target.atLeast(Generation.GFX10) ? STORE : LOAD;
  }

  static Counter ofScalars(Target target) {
    return target.atLeast(Generation.GFX12) ? KM : DS;
  }

  /** The count that does not wait. */
  int limit(Target target) {
    return switch (this) {
      case LOAD -> target.atLeast(Generation.GFX9) ? 63 : 15;
      case DS -> target.atLeast(Generation.GFX10) ? 63 : 15;
      case KM -> 31;
      case STORE, X -> 63;
    };
  }
}
