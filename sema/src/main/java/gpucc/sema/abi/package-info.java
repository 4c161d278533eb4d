/**
 * The Itanium C++ ABI as g++ follows it on x86-64 Linux: record layout, virtual tables and symbol
 * names. Device code uses it too, so that both sides agree on every type.
 */
@NullMarked
package gpucc.sema.abi;

import org.jspecify.annotations.NullMarked;
