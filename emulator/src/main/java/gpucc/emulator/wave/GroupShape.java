package gpucc.emulator.wave;

/**
 * The resources of each work-group of a launch.
 *
 * @param scratchBytes for each lane
 */
public record GroupShape(
    int threads,
    int waveSize,
    int vgprs,
    int agprs,
    int ldsBytes,
    int scratchBytes,
    int namedBarriers,
    boolean checkRaces) {
  public int waves() {
    return (threads + waveSize - 1) / waveSize;
  }
}
