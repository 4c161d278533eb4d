package gpucc.sema.scope;

import gpucc.frontend.diagnostics.Message;
import gpucc.frontend.source.Span;

/**
 * Everything that the analyser can say about a program. {@link Analyzer#warn} makes one a warning.
 */
public enum Problem implements Message {
  UNDECLARED("use of undeclared identifier '%0'%1"),
  UNKNOWN_TYPE("unknown type name '%0'%1"),
  NOT_IN_NAMESPACE("no member named '%0' in namespace '%1' is available to device code%2"),
  NO_MEMBER("no member named '%0' in '%1'%2"),
  AMBIGUOUS_NAME("reference to '%0' is ambiguous"),
  NOT_A_SCOPE("'%0' is not a class, namespace or enumeration"),
  NOT_A_TYPE("'%0' is not a type"),
  NOT_A_VALUE("'%0' is not a value"),
  NOT_A_TEMPLATE("'%0' is not a template"),
  INACCESSIBLE("'%0' is a %1 member of '%2'"),
  INACCESSIBLE_BASE("'%0' is an inaccessible base of '%1'"),
  UNAVAILABLE("'%0' is unavailable%1"),
  UNSUPPORTED("%0 is not supported in device code"),
  EXCEPTIONS("cannot use '%0' in device code, which has no exceptions"),
  COROUTINES("cannot use '%0' in device code, which has no coroutines"),
  RUN_TIME_TYPES("cannot use '%0' in device code, which has no run-time type information"),
  NEEDS_HEADER("this needs %0 to be included"),

  REDEFINITION("redefinition of '%0'"),
  CONFLICTING_TYPES("conflicting types for '%0'"),
  NO_MATCHING_DECLARATION("out-of-line definition of '%0' does not match any declaration in '%1'"),
  INVALID_TYPE("cannot form %0 '%1'"),
  INCOMPLETE_TYPE("'%0' is an incomplete type"),
  HOST_TYPE("device code does not know the type '%0'"),
  ABSTRACT_CLASS("'%0' is an abstract class"),
  ARRAY_SIZE("an array cannot have %0 elements"),
  BAD_ALIGNMENT("the requested alignment is not a power of 2"),
  ATTRIBUTE_ARGUMENTS("'%0' takes one argument"),
  OVERRIDES_NOTHING("'%0' is marked 'override' but overrides no virtual function"),
  MISPLACED_VIRTUAL("only a non-static member function can be virtual"),
  NOT_A_MEMBER("'%0' must be a member of a class"),
  CANNOT_DEFAULT("only special member functions and comparisons may be defaulted"),
  UNION_MEMBER("the union's member '%0' cannot be copied or destroyed trivially"),
  STATIC_ASSERTION("static assertion failed%0"),
  KERNEL_RESULT("kernel '%0' must return 'void', not '%1'"),
  KERNEL_MEMBER("kernel '%0' must be a free function or a static member"),
  CHILD_LAUNCH("launching a kernel from device code needs CUDA and -rdc=true"),
  NOT_A_KERNEL("'%0' is not a kernel, and cannot be launched"),
  KERNEL_CALL("kernel '%0' cannot be called from device code"),
  HOST_FUNCTION("cannot use host function '%0' in device code"),
  HOST_VARIABLE("cannot use host variable '%0' in device code"),
  HOST_OBJECT("device code cannot use a '%0', whose memory is the host's"),
  SHARED_INITIALIZER("a variable in shared memory cannot have an initializer"),
  DYNAMIC_INITIALIZATION("'%0' needs dynamic initialization, which device variables cannot have"),
  KERNEL_POINTER("a kernel's pointer must point to '__global', '__constant' or '__local' memory"),
  TWO_ADDRESS_SPACES("the type already has an address space"),
  ADDRESS_SPACE_HERE("%0 cannot be used %1"),
  NEEDS_CONSTANT_SPACE("a program-scope variable must be '__constant' before OpenCL C 2.0"),

  MISSING_TEMPLATE_ARGUMENTS("use of template '%0' requires template arguments"),
  TEMPLATE_ARGUMENT_COUNT("too %0 template arguments for '%1'"),
  TEMPLATE_ARGUMENT_KIND("this argument must be %0"),
  UNSATISFIED("this constraint is not satisfied"),
  TEMPLATE_PARAMETER_TYPE("a template parameter cannot have type '%0'"),
  NO_MATCHING_TEMPLATE("no function template matches this declaration of '%0'"),
  AMBIGUOUS_PARTIAL("ambiguous partial specializations of '%0'"),
  CANNOT_DEDUCE_AUTO("cannot deduce '%0' from %1"),
  CANNOT_DEDUCE_CLASS("cannot deduce the template arguments of '%0'"),
  USED_BEFORE_DEDUCED("'%0' is used before its type has been deduced"),
  NO_PACKS("there is no parameter pack to expand here"),
  UNEXPANDED_PACK("parameter pack '%0' is not expanded"),
  PACK_LENGTHS("the packs of this expansion have different lengths, %0 and %1"),
  MISPLACED_EXPANSION("a pack cannot be expanded here"),
  EMPTY_FOLD("a fold of an empty pack over '%0' has no value"),
  TOO_DEEP("recursive template instantiation exceeded the maximum depth"),

  NOT_CONSTANT("%0 is not a constant expression"),
  CONSTEXPR_VARIABLE("constexpr variable '%0' must be initialized by a constant expression"),
  NOT_AN_INTEGER("%0 must be an integer, not '%1'"),

  NO_CONVERSION("cannot convert '%0' to '%1'"),
  NO_CONVERSION_OF("cannot convert %0 to '%1'"),
  AMBIGUOUS_CONVERSION("conversion from '%0' to '%1' is ambiguous"),
  CANNOT_BIND("cannot bind '%1' to this value of type '%0'"),
  NARROWING("the conversion from '%0' to '%1' narrows the value"),
  INVALID_CAST("cannot cast '%0' to '%1' in this way"),
  AMBIGUOUS_BASE("'%0' is an ambiguous base of '%1'"),
  NOT_A_BASE("'%0' is not a base of '%1'"),
  THROUGH_VIRTUAL_BASE("cannot convert from '%0' to '%1' through a virtual base"),
  NEEDS_INITIALIZER("'%0' of type '%1' needs an initializer"),
  UNBOUND_REFERENCE("a reference of type '%0' must be initialized"),
  INITIALIZER_COUNT("the initializer of '%0' must be a single expression"),
  TOO_MANY_INITIALIZERS("excess elements in the initializer of '%0'"),
  BAD_DESIGNATOR("the designator names no part of '%0'"),
  INITIALIZED_TWICE("this list initializes one object twice"),
  EXPLICIT_CONSTRUCTOR("the chosen constructor of '%0' is explicit"),
  NOT_A_MEMBER_OR_BASE("'%0' is not a field or base of '%1'"),
  MISPLACED_LIST("a braced list cannot be used here"),
  CANNOT_DECOMPOSE("cannot decompose '%0'"),
  BINDING_COUNT("'%0' decomposes into %1 elements, not %2"),

  NO_MATCHING_FUNCTION("no matching function for call to '%0'"),
  AMBIGUOUS_CALL("call to '%0' is ambiguous"),
  NO_MATCHING_CONSTRUCTOR("no matching constructor for initialization of '%0'"),
  AMBIGUOUS_CONSTRUCTOR("call to a constructor of '%0' is ambiguous"),
  UNRESOLVED_OVERLOAD("cannot tell which overload of '%0' is meant"),
  DELETED_FUNCTION("use of deleted function '%0'"),
  NOT_CALLABLE("called object of type '%0' is not a function"),
  ARGUMENT_COUNT("too %0 arguments to the call: expected %1, have %2"),
  BUILTIN_ARGUMENTS("invalid arguments to '%0'"),
  NEEDS_OBJECT("non-static member '%0' is used without an object"),
  MEMBER_NOT_CALLED("'%0' can only be called here"),
  NO_THIS("'this' is only available in a non-static member function"),

  INVALID_OPERANDS("invalid operands to '%0' (%1)"),
  AMBIGUOUS_OPERATOR("use of operator '%0' is ambiguous (%1)"),
  INCOMPATIBLE_BRANCHES("incompatible operand types ('%0' and '%1')"),
  NOT_ASSIGNABLE("expression is not assignable"),
  ASSIGNS_CONST("cannot modify a value of type '%0'"),
  ASSIGNS_CONSTANT_MEMORY("device code cannot modify the __constant__ variable '%0'"),
  ADDRESS_OF_RVALUE("cannot take the address of an rvalue of type '%0'"),
  NO_ADDRESS("a bit-field or a vector's component has no address"),
  NOT_SUBSCRIPTABLE("subscripted value of type '%0' is not an array or pointer"),
  NOT_A_POINTER("'%0' is not a pointer"),
  ARROW_ON_OBJECT("'%0' is not a pointer; did you mean to use '.'?"),
  NOT_A_CLASS("'%0' is not a structure or union"),
  MEMBER_OF_POINTER("'%0' is a pointer; did you mean to use '->'?"),
  NO_COMPONENT("'%0' is not a component of '%1'"),
  VECTOR_ELEMENT_COUNT("the vector needs %0 elements, but has %1"),

  CANNOT_CAPTURE("'%0' cannot be captured, since it is not a local variable"),
  NOT_CAPTURED("'%0' is not captured by this lambda"),
  OUTER_LOCAL("'%0' is a local variable of an enclosing function"),

  MISPLACED_STATEMENT("'%0' is not inside %1"),
  BUILTIN_LEFT_OUT("gpucc does not support '%0'"),
  UNDECLARED_LABEL("use of undeclared label '%0'"),
  JUMP_PAST_INITIALIZATION("the jump bypasses the initialization of '%0'"),
  DUPLICATE_CASE("duplicate case '%0'"),
  NOT_A_RANGE("cannot iterate over '%0'"),
  MISSING_RESULT("non-void function '%0' should return a value"),
  UNWANTED_RESULT("void function '%0' should not return a value"),
  DIFFERENT_RESULTS("the result is deduced as '%0' here, but as '%1' before"),

  NO_RETURN("non-void function '%0' does not return a value"),
  FORMAT_COUNT("the format needs %0 arguments, but has %1"),
  FORMAT_TYPE("the format '%0' does not suit an argument of type '%1'"),

  /** Stands for a syntax error that has been shown, and is never shown itself. */
  ALREADY_REPORTED(""),

  NOTE_TEXT("%0"),
  NOTE_SKIPPED("(skipping %0 notes)"),
  NOTE_STD_SEARCHED("namespace 'std' was searched too"),
  NOTE_PREVIOUS("the previous declaration is here"),
  NOTE_DECLARED_HERE("'%0' is declared here"),
  NOTE_COULD_MEAN("it could mean '%0'"),
  NOTE_NEEDED_HERE("device code needs '%0' here"),
  NOTE_CONSTANT_NEEDED("a constant is needed here"),
  NOTE_INSTANTIATION("in instantiation of '%0' requested here"),
  NOTE_STARTED_HERE("the instantiations start here"),
  NOTE_CANDIDATE("candidate '%0'"),
  NOTE_MORE_CANDIDATES("and %0 more candidates"),
  NOTE_WHILE_TRYING("while trying the candidate '%0'"),
  NOTE_ARGUMENT_COUNT("candidate '%0' does not take %1"),
  NOTE_ARGUMENT_MISMATCH(
      "candidate '%3' is not viable: no conversion from %0 to '%1' for argument %2"),
  NOTE_OBJECT_MISMATCH("the function cannot be called on this object of type '%0'"),
  NOTE_DEDUCTION_FAILED("candidate template ignored: %0 does not match parameter %1"),
  NOTE_NEEDS_ITSELF("candidate template ignored: its type depends on itself"),
  NOTE_PACK_MISMATCH("candidate template ignored: the arguments do not match its pack"),
  NOTE_TYPE_MISMATCH("candidate template ignored: it cannot have type '%0'"),
  NOTE_VALUE_TYPE("candidate template ignored: '%0' must have type '%1' to be deduced"),
  NOTE_NOT_DEDUCED("candidate template ignored: cannot infer template argument '%0'");

  private final String template;

  Problem(String template) {
    this.template = template;
  }

  public SemanticError at(Span span, Object... arguments) {
    SemanticError error = new SemanticError(span, this, arguments);
    // The host compiler has no such limit, so it must never just rule out an overload.
    return this == UNSUPPORTED ? error.hardened() : error;
  }

  @Override
  public String template() {
    return template;
  }
}
