package gpucc.backend.matrix;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Intrinsic;
import gpucc.ir.MatrixElement;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.isa.Opcode;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Multiplies a {@link Square} with MFMA, once for each warp of the wave, or with WMMA. */
final class MatrixUnit {
  private final Target target;
  private final Layout layout;
  private final Places places;
  private final Gatherer gatherer;

  MatrixUnit(Target target, Layout layout, Places places, Gatherer gatherer) {
    this.target = target;
    this.layout = layout;
    this.places = places;
    this.gatherer = gatherer;
  }

  static @Nullable Opcode opcodeFor(MatrixElement element, Target target) {
    List<Opcode> choices =
        switch (element) {
          case HALF ->
              List.of(
                  Opcode.V_MFMA_F32_16X16X16_F16,
                  Opcode.V_WMMA_F32_16X16X16_F16,
                  Opcode.V_WMMA_F32_16X16X16_F16_GFX11);
          case BFLOAT ->
              List.of(
                  Opcode.V_MFMA_F32_16X16X16_BF16,
                  Opcode.V_MFMA_F32_16X16X8_BF16,
                  Opcode.V_WMMA_F32_16X16X16_BF16,
                  Opcode.V_WMMA_F32_16X16X16_BF16_GFX11);
          case TF32 -> List.of(Opcode.V_MFMA_F32_16X16X8_XF32, Opcode.V_MFMA_F32_16X16X4_F32);
          case SIGNED_BYTE ->
              List.of(
                  Opcode.V_MFMA_I32_16X16X32_I8,
                  Opcode.V_MFMA_I32_16X16X16_I8,
                  Opcode.V_WMMA_I32_16X16X16_IU8,
                  Opcode.V_WMMA_I32_16X16X16_IU8_GFX11);
        };
    return choices.stream().filter(target::has).findFirst().orElse(null);
  }

  /** Gives the gatherer the results, in the unit's layout. */
  void multiply(Square square) {
    List<Value> sums = new ArrayList<>();
    if (layout.spansWarps()) {
      for (Pick warp : layout.registers()) sums.addAll(sums(square, List.of(warp), List.of(warp)));
    } else {
      sums.addAll(sums(square, layout.factors(), layout.registers()));
    }
    int at = 0;
    for (Product product : square.products()) {
      for (int column = 0; column < 2; column++, at++) {
        gatherer.define(product.result(column), new Pair(sums.get(at), sums.get(at + 4)));
      }
    }
  }

  private List<Value> sums(Square square, List<Pick> ofFactors, List<Pick> ofSums) {
    MatrixElement element = square.left().element();
    Opcode opcode = Objects.requireNonNull(opcodeFor(element, target));
    Block block = square.left().call().block();
    List<Value> rows = new ArrayList<>();
    List<Value> columns = new ArrayList<>();
    for (int step = 0; step < square.steps(); step++) {
      for (Pick pick : ofFactors) {
        rows.add(gatherer.gather(square.left().left(step), pick, block));
        columns.add(gatherer.gather(square.columns(step), pick, block));
      }
    }
    List<Value> sums = addends(square, ofSums);
    Builder builder = places.after(square.left().result(0));
    int words = opcode.sources().getFirst().registers(target);
    for (List<Value> factor : List.of(rows, columns)) {
      factor.addAll(Collections.nCopies(Math.floorMod(-factor.size(), words), Constant.i32(0)));
    }
    boolean namesSigns = element == MatrixElement.SIGNED_BYTE && !layout.spansWarps();
    String text = opcode.mnemonic(target.family()) + (namesSigns ? " neg_lo:[1,1,0]" : "");
    sums.replaceAll(sum -> builder.bitcast(sum, Type.I32));
    for (int first = 0; first < rows.size(); first += words) {
      List<Value> operands = new ArrayList<>(columns.subList(first, first + words));
      operands.addAll(rows.subList(first, first + words));
      operands.addAll(sums);
      Value result = builder.assembly(Intrinsic.GCN_MATRIX, text, sums.size(), operands);
      for (int i = 0; i < sums.size(); i++) sums.set(i, builder.extractElement(result, i));
    }
    sums.replaceAll(sum -> builder.bitcast(sum, element.sum()));
    return sums;
  }

  /** Without a partner, half of the sums are unused. Zeros there may spare all of C. */
  private List<Value> addends(Square square, List<Pick> picks) {
    List<Value> sums = new ArrayList<>();
    for (Pick pick : picks) {
      for (Product product : square.products()) {
        for (int column = 0; column < 2; column++) {
          sums.add(gatherer.gather(product.addend(column), pick, product.call().block()));
        }
      }
      Value last = sums.getLast();
      Value unused = last instanceof Constant ? last : Constant.undef(last.type());
      while (sums.size() % 4 != 0) sums.add(unused);
    }
    return sums;
  }
}
