package gpucc.irgen;

/**
 * What the command line says about device code.
 *
 * @param relocatable whether other files may define and use this file's external names
 * @param fastMath whether division and square roots may be approximate
 * @param contract whether a product and a sum may be fused
 * @param kernelArgumentNames whether OpenCL kernels list the names of their arguments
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
    boolean kernelArgumentNames,
    boolean wrapsSigned,
    int maxThreads) {}
