/**
 * The SSA form that stands between the front end and the backend. It is shaped like LLVM's IR and
 * prints as LLVM's text, with two simplifications: address arithmetic is always a byte offset
 * ({@link gpucc.ir.Op#PTRADD}), and constant expressions occur only in initialisers.
 */
@NullMarked
package gpucc.ir;

import org.jspecify.annotations.NullMarked;
