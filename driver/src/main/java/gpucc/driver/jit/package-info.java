/** Compiles for a program that asks while it runs. */
@NullMarked
package gpucc.driver.jit;

import org.jspecify.annotations.NullMarked;
