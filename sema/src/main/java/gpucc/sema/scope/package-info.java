/** Scopes, the entities as the analyser knows them, and its errors: what every layer shares. */
@NullMarked
package gpucc.sema.scope;

import org.jspecify.annotations.NullMarked;
