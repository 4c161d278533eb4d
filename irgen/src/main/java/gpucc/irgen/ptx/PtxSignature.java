package gpucc.irgen.ptx;

import gpucc.ir.Signature;
import gpucc.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The results and parameters of a function of a PTX module, and how calls pass them. Only sizes
 * count, so a prototype agrees with each function that it may stand for. A value travels as words
 * of 32 or 64 bits, and a large one by the address of the caller's variable. The addresses for
 * large results come before the parameters.
 */
record PtxSignature(List<PtxDeclaration> results, List<PtxDeclaration> parameters) {
  private static final int MOST_BYTES_IN_WORDS = 64;

  /** From the texts between the two pairs of parentheses. */
  static PtxSignature parse(String results, String parameters) {
    return new PtxSignature(list(results), list(parameters));
  }

  private static List<PtxDeclaration> list(String text) {
    List<PtxDeclaration> all = new ArrayList<>();
    for (String one : PtxInstruction.split(text)) {
      PtxDeclaration declaration = PtxDeclaration.parse(one).getFirst();
      boolean isPlainRegister =
          declaration.isRegister()
              && declaration.range() < 0
              && declaration.lanes() == 1
              && declaration.bytes() <= Long.BYTES;
      if (!(isPlainRegister || declaration.space().equals("param"))
          || declaration.bounds().contains(PtxDeclaration.UNBOUNDED)) {
        throw PtxDeclaration.unsupported(one);
      }
      all.add(declaration);
    }
    return all;
  }

  static boolean isByAddress(PtxDeclaration value) {
    return value.bytes() > MOST_BYTES_IN_WORDS;
  }

  static List<Type> words(PtxDeclaration value) {
    Type word = value.bytes() % Long.BYTES == 0 ? Type.I64 : Type.I32;
    return Collections.nCopies(Math.ceilDiv(value.bytes(), word.bits() / 8), word);
  }

  Signature ofFunction() {
    List<Type> returned = new ArrayList<>();
    List<Type> passed = new ArrayList<>();
    for (PtxDeclaration result : results) {
      if (isByAddress(result)) passed.add(Type.PRIVATE_PTR);
      else returned.addAll(words(result));
    }
    for (PtxDeclaration parameter : parameters) {
      passed.addAll(isByAddress(parameter) ? List.of(Type.PRIVATE_PTR) : words(parameter));
    }
    Type result =
        returned.size() == 1 ? returned.getFirst() : new Type.Struct(null, returned, false);
    return new Signature(returned.isEmpty() ? Type.VOID : result, passed, false);
  }

  /** A kernel gets a scalar as an integer, and anything else in place. */
  Signature ofKernel() {
    List<Type> passed = new ArrayList<>();
    for (PtxDeclaration parameter : parameters) {
      boolean isScalar =
          parameter.bytes() == parameter.alignment() && parameter.bytes() <= Long.BYTES;
      passed.add(isScalar ? Type.integer(8 * parameter.bytes()) : Type.CONSTANT_PTR);
    }
    return new Signature(Type.VOID, passed, false);
  }
}
