/** The way into the compiler: sources and options in, bytes and diagnostics out. */
@NullMarked
package gpucc.driver;

import org.jspecify.annotations.NullMarked;
