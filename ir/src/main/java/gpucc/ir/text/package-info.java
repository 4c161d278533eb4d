/** Reads and writes modules as LLVM's text. */
@NullMarked
package gpucc.ir.text;

import org.jspecify.annotations.NullMarked;
