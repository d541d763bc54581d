pragma circom 2.1.0;

// Checks that a value is from 2 to 2^64 + 1.
template Factor() {
    signal input value;
    signal bits[64];
    var sum = 0;
    for (var i = 0; i < 64; i++) {
        bits[i] <-- ((value - 2) >> i) & 1;
        bits[i] * (bits[i] - 1) === 0;
        sum += bits[i] * 2 ** i;
    }
    sum === value - 2;
}

// "I know two factors of this number." The product is public, and the factors stay secret.
template Factors() {
    signal input product;
    signal input p;
    signal input q;
    Factor()(p);
    Factor()(q);
    p * q === product;
}

component main {public [product]} = Factors();
