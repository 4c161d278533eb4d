package gpucc.backend;

import org.jspecify.annotations.Nullable;

/**
 * What a kernel takes of the hardware, the functions that it calls included.
 *
 * @param scratchBytes for each thread
 * @param dynamicStack whether the stack's depth depends on the data, through recursion
 * @param occupancy waves on each SIMD, as registers and static LDS allow
 * @param laneScheduler which kind the kernel has, if any, and for which source line
 */
public record ResourceUsage(
    String kernel,
    int vgprs,
    int agprs,
    int sgprs,
    int ldsBytes,
    int scratchBytes,
    boolean dynamicStack,
    int spilledVgprs,
    int spilledSgprs,
    int occupancy,
    @Nullable String laneScheduler) {}
