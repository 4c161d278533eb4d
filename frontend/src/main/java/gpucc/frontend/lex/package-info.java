/** Tokens and the lexer that cuts a file into them. */
@NullMarked
package gpucc.frontend.lex;

import org.jspecify.annotations.NullMarked;
