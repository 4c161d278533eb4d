/** Changes to a function that several passes need: splitting, cloning, and rebuilding SSA form. */
@NullMarked
package gpucc.ir.edit;

import org.jspecify.annotations.NullMarked;
