package com.example;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** The custom class of tests/data/points.seq. */
public record Point(String name, double x, double y) implements Writable {
    @Override
    public void write(DataOutput out) throws IOException {
        Text.writeString(out, name);
        out.writeDouble(x);
        out.writeDouble(y);
    }

    @Override
    public void readFields(DataInput in) {
        throw new UnsupportedOperationException("only wtool reads this class");
    }
}
