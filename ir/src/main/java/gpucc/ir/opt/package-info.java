/** The optimiser's passes; {@link gpucc.ir.opt.Optimizer} lists them in order. */
@NullMarked
package gpucc.ir.opt;

import org.jspecify.annotations.NullMarked;
