package com.example;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.CompressedWritable;
import org.apache.hadoop.io.GenericWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.TwoDArrayWritable;
import org.apache.hadoop.io.VersionedWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** Classes such as applications define, of which wtool knows nothing but the layout it is given. */
public final class Custom {
    private interface WriteOnly extends Writable {
        @Override
        default void readFields(DataInput in) {
            throw new UnsupportedOperationException("only wtool reads this class");
        }
    }

    public static final class IntArray extends ArrayWritable {
        public IntArray(IntWritable[] values) {
            super(IntWritable.class, values);
        }
    }

    public static final class IntGrid extends TwoDArrayWritable {
        public IntGrid(IntWritable[]... rows) {
            super(IntWritable.class, rows);
        }
    }

    public static final class IntOrText extends GenericWritable {
        public IntOrText(Writable value) {
            set(value);
        }

        @Override
        @SuppressWarnings("unchecked")
        protected Class<? extends Writable>[] getTypes() {
            return (Class<? extends Writable>[]) new Class<?>[] {IntWritable.class, Text.class};
        }
    }

    public static final class Zipped extends CompressedWritable {
        private final Writable content;

        public Zipped(Writable content) {
            this.content = content;
        }

        @Override
        protected void writeCompressed(DataOutput out) throws IOException {
            content.write(out);
        }

        @Override
        protected void readFieldsCompressed(DataInput in) throws IOException {
            content.readFields(in);
        }
    }

    public static final class Versioned extends VersionedWritable {
        private final long count;

        public Versioned(long count) {
            this.count = count;
        }

        @Override
        public byte getVersion() {
            return 3;
        }

        @Override
        public void write(DataOutput out) throws IOException {
            super.write(out);
            WritableUtils.writeVLong(out, count);
        }
    }

    public record Pair(int a, String b) implements WriteOnly {
        @Override
        public void write(DataOutput out) throws IOException {
            out.writeInt(a);
            out.writeUTF(b);
        }
    }

    public record Strings(String one, String... many) implements WriteOnly {
        @Override
        public void write(DataOutput out) throws IOException {
            WritableUtils.writeString(out, one);
            WritableUtils.writeStringArray(out, many);
        }
    }

    public record GzippedStrings(String one, String... many) implements WriteOnly {
        @Override
        public void write(DataOutput out) throws IOException {
            WritableUtils.writeCompressedString(out, one);
            WritableUtils.writeCompressedStringArray(out, many);
        }
    }
}
