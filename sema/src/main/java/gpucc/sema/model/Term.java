package gpucc.sema.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression that depends on template parameters. Two are equal if C++ calls them equivalent:
 * they have one shape, whatever their parameters are called and however their types are spelled.
 */
public sealed interface Term {
  /** Stands for whatever cannot be deduced from, where nothing reads more of it. */
  Term ANY = new Spelled("");

  /** A type, a constant or a template parameter. */
  record Argument(TemplateArg value) implements Term {}

  record FunctionParameter(int index, int qualifiers) implements Term {}

  /** A name that is looked up on instantiation, in a type, a namespace or neither. */
  record Unresolved(@Nullable Meaning qualifier, String name, @Nullable List<TemplateArg> arguments)
      implements Term {}

  /**
   * An operator, a cast, a call or a list.
   *
   * @param code as the Itanium C++ ABI has it
   * @param isOpen whether it takes any number of operands
   */
  record Operation(String code, String spelling, List<Term> operands, boolean isOpen)
      implements Term {}

  /** What has no form in the ABI, as its text with the template's arguments put in. */
  record Spelled(String text) implements Term {}
}
