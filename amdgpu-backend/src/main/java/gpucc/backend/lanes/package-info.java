/**
 * Independent thread scheduling. {@link gpucc.backend.lanes.LaneScheduling} gives the plan, and
 * docs/internals/lanes.md the reasons.
 */
@NullMarked
package gpucc.backend.lanes;

import org.jspecify.annotations.NullMarked;
