/** The parser: an ANTLR grammar, and the lookahead that settles its ambiguities. */
@NullMarked
package gpucc.frontend.parse;

import org.jspecify.annotations.NullMarked;
