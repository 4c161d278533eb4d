package gpucc.backend.mir;

import java.util.List;

/**
 * A phi, with one input for each predecessor. A vector phi follows the logical predecessors. A
 * scalar phi does too until linearisation, which rewrites it to follow the linear ones.
 *
 * @param mergesLanes whether the result is a lane mask whose bits come from different predecessors
 */
public record MachinePhi(Temp result, List<Arg> inputs, boolean mergesLanes) {}
