pragma circom 2.2.0;

bus Point() {
    signal x;
    signal y;
}

bus Segment() {
    Point() ends[2];
    signal weights[2];
}

template Equal() {
    signal input a;
    signal input b;
    a === b;
}

// An input of each shape, and each way for a circuit to fail.
template Shapes() {
    input Segment() segment;
    input Point() grid[2][2];
    signal input matrix[2][3];
    signal input k;
    signal input password;
    signal input aVeryLongSignalName[2];
    signal output out;

    log("k is", k);
    component same = Equal();
    same.a <== k;
    same.b <== password;
    assert(matrix[0][0] != 13);

    // With 14, this takes the quotient of a division by zero. With 15, it never ends.
    signal quotient <-- 1 \ (matrix[0][0] - 14);
    signal turns <-- spin(matrix[0][0]);

    var sum = aVeryLongSignalName[0] + 2 * aVeryLongSignalName[1];
    for (var i = 0; i < 2; i++) {
        sum = 3 * sum + segment.ends[i].x + 5 * segment.ends[i].y + 7 * segment.weights[i];
        for (var j = 0; j < 2; j++) sum = 3 * sum + grid[i][j].x + 5 * grid[i][j].y;
        for (var j = 0; j < 3; j++) sum = 3 * sum + matrix[i][j];
    }
    out <== sum * k;
}

function spin(x) {
    var turns = 0;
    while (x == 15) turns++;
    return turns;
}
