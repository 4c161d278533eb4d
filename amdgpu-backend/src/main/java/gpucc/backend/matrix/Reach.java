package gpucc.backend.matrix;

import gpucc.ir.Block;

/** How far a layout spreads a warp's words: over that warp, or over both of a wave of 64. */
record Reach(Attendance attendance, boolean spansWarps) {
  /** Whether all the lanes within reach run a block, if any does. */
  boolean attends(Block block) {
    return attendance.isWhole(block) && (!spansWarps || attendance.isShared(block));
  }

  /** Whether those that run it take the same input of each phi. */
  boolean arrivesTogether(Block block) {
    return spansWarps
        ? attendance.waveArrivesTogether(block)
        : attendance.warpArrivesTogether(block);
  }
}
