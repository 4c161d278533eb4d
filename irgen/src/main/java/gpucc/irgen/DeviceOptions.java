package gpucc.irgen;

/**
 * What the command line says about device code.
 *
 * @param relocatable whether other files may define and use this file's external names
 * @param fastMath whether division and square roots may be approximate
 * @param contract whether a product and a sum may be fused
 * @param wrapsSigned whether signed overflow is defined
 * @param maxThreads the launch bound of HIP kernels that have none
 */
public record DeviceOptions(
    String sourceName,
    int wavefrontSize,
    boolean relocatable,
    boolean fastMath,
    boolean contract,
    boolean flushDenormals,
    OpenCl openCl,
    boolean wrapsSigned,
    int maxThreads) {
  /**
   * What only OpenCL C reads.
   *
   * @param version such as 120
   * @param argumentNames whether kernels list the names of their arguments
   * @param isForPlatform whether gpucc's platform launches the kernels, as {@link OpenClSignature}
   *     says
   */
  public record OpenCl(
      int version, boolean argumentNames, boolean roundsDivision, boolean isForPlatform) {}
}
