pragma circom 2.1.0;

// Squares and adds, `steps` times.
template Link(steps) {
    signal input in;
    signal input addend;
    signal output out;
    signal values[steps];
    for (var i = 0; i < steps; i++) {
        var last = i == 0 ? in : values[i - 1];
        values[i] <== last * last + addend;
    }
    out <== values[steps - 1];
}

// Just under 2^bits constraints. Every value is large, and is in both A and B, so no term of a proof is cheap.
template Chain(bits) {
    signal input start;
    signal input addend;
    signal output out;
    var count = 2 ** (bits - 8);
    component links[count];
    for (var i = 0; i < count; i++) {
        links[i] = Link(i == 0 ? 252 : 256);
        links[i].in <== i == 0 ? start : links[i - 1].out;
        links[i].addend <== addend;
    }
    out <== links[count - 1].out;
}
