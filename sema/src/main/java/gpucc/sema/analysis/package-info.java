/**
 * The analyser, which turns syntax into entities and typed trees. A template is instantiated by
 * analysing its syntax again with its parameters bound.
 */
@NullMarked
package gpucc.sema.analysis;

import org.jspecify.annotations.NullMarked;
