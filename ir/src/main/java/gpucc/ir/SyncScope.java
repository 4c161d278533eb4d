package gpucc.ir;

/** The threads that an atomic or a fence synchronises with, from the fewest to the most. */
public enum SyncScope {
  SINGLETHREAD,
  WAVEFRONT,
  WORKGROUP,
  AGENT,
  SYSTEM
}
