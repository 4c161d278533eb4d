target triple = "amdgcn-amd-amdhsa"
%S = type { i32, [2 x float], <2 x half> }
@g = internal addrspace(1) global %S { i32 1, [2 x float] zeroinitializer, <2 x half> <half 0xH3C00, half undef> }, align 4
@p = addrspace(4) constant ptr addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @g, i64 4) to ptr)
@s = constant [2 x i8] c"a\00"
declare i32 @llvm.amdgcn.workitem.id.x()
define amdgpu_kernel void @k(ptr addrspace(1) noalias align 4 %o, i32 %n) #0 {
  %t = tail call i32 @llvm.amdgcn.workitem.id.x(), !range !0
  %m = alloca %S, align 4, addrspace(5)
  switch i32 %n, label %l [ i32 1, label %e ]
l:
  %i = phi i32 [ 0, %0 ], [ %j, %l ]
  %j = add nsw i32 %i, %t
  %a = getelementptr inbounds %S, ptr addrspace(1) %o, i32 %j, i32 1, i64 0
  %f = load volatile float, ptr addrspace(1) %a, align 4
  %v = insertelement <2 x float> poison, float %f, i32 0
  %w = shufflevector <2 x float> %v, <2 x float> undef, <2 x i32> zeroinitializer
  store <2 x float> %w, ptr addrspace(5) %m
  %x = cmpxchg ptr addrspace(1) %o, i32 0, i32 %j syncscope("agent") seq_cst monotonic
  %y = extractvalue { i32, i1 } %x, 1
  %c = fcmp fast olt float %f, 1.0e+00
  %z = select i1 %c, i1 %y, i1 true
  %r = atomicrmw add ptr addrspace(1) %o, i32 1 monotonic
  %b = zext i1 %z to i64
  br i1 %z, label %l, label %e
e:
  ret void
}
attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,256" }
!0 = !{i32 0, i32 1024}
