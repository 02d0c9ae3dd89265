using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Railbird
{
    /// <summary>A request that cannot be answered. Nothing has changed.</summary>
    public sealed class RequestError : Exception
    {
        /// <summary>The place of the fault, such as actions[2].to.</summary>
        public readonly string Field;

        internal RequestError(string field, string detail) : base(field + ": " + detail) { Field = field; }
    }

    /// <summary>The exported characters. Give each thread its own.</summary>
    public sealed class Cast : IDisposable
    {
        IntPtr cast = Native.railbird_open();

        /// <summary>What a character does.</summary>
        public Answer Decide(Question request) => Answer.Read(Ask(Native.railbird_decide(Open, Json(request))), "");

        /// <summary>Show a finished hand to a table's characters, and get their moods and cues.</summary>
        public Company Record(FinishedHand hand) => Company.Read(Ask(Native.railbird_record(Open, Json(hand))), "");

        /// <summary>A table's whole state, to keep in a saved game; null if the table is not known.</summary>
        public string Save(string table) => Ask(Native.railbird_save(Open, Native.Bytes(table))).String("");

        public Company Restore(string table, string state) =>
            Company.Read(Ask(Native.railbird_restore(Open, Native.Bytes(table), Native.Bytes(state))), "");

        public void Forget(string table) => Ask(Native.railbird_forget(Open, Native.Bytes(table)));

        public List<string> Bots()
        {
            Reply reply = Ask(Native.railbird_about(Open));
            return reply.Items("bots", at => reply.String(at + ".name"));
        }

        /// <summary>The opponents at each of the career's tables that this cast can fill, easiest first.</summary>
        public List<(string Name, List<string> Bots)> Career()
        {
            Reply reply = Ask(Native.railbird_about(Open));
            return reply.Items("career", at => (reply.String(at + ".name"), reply.Items(at + ".bots", reply.String)));
        }

        public void Dispose()
        {
            Native.railbird_close(cast);
            cast = IntPtr.Zero;
        }

        IntPtr Open => cast != IntPtr.Zero ? cast : throw new ObjectDisposedException(nameof(Cast));

        Reply Ask(IntPtr answered)
        {
            var reply = new Reply(cast);
            if (Native.railbird_refused(cast) != 0) throw new RequestError(reply.String("field"), reply.String("detail"));
            return reply;
        }

        static byte[] Json(IRequest request) => Native.Bytes(Written(request));

        static string Written(object value)
        {
            if (value == null) return "null";
            if (value is bool) return (bool)value ? "true" : "false";
            if (value is string) return "\"" + string.Concat(((string)value).Select(Escaped)) + "\"";
            if (value is double) return ((double)value).ToString("G17", CultureInfo.InvariantCulture);
            if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Written)) + "]";
            if (!(value is IRequest)) return Convert.ToString(value, CultureInfo.InvariantCulture);
            var given = ((IRequest)value).Fields().Where(field => field.Value != null);
            return "{" + string.Join(",", given.Select(field => Written(field.Key) + ":" + Written(field.Value))) + "}";
        }

        static string Escaped(char letter) =>
            letter < ' ' || letter == '"' || letter == '\\' ? "\\u" + ((int)letter).ToString("x4") : letter.ToString();
    }

    interface IRequest
    {
        Dictionary<string, object> Fields();
    }

    /// <summary>The parts of the last reply, by path.</summary>
    sealed class Reply
    {
        readonly IntPtr cast;

        public Reply(IntPtr cast) { this.cast = cast; }

        public string String(string path) => Native.Text(Native.railbird_part(cast, Native.Bytes(path)));
        public long Long(string path) => long.Parse(String(path), CultureInfo.InvariantCulture);
        public double Double(string path) => double.Parse(String(path), CultureInfo.InvariantCulture);
        public bool Bool(string path) => String(path) == "true";

        public T Message<T>(string path, Func<Reply, string, T> read) where T : class =>
            String(path) == null ? null : read(this, path + ".");

        public List<T> Items<T>(string path, Func<string, T> read)
        {
            var items = new List<T>();
            while (String(path + "." + items.Count) != null) items.Add(read(path + "." + items.Count));
            return items;
        }

        public Dictionary<string, T> Entries<T>(string path, Func<string, T> read)
        {
            var entries = new Dictionary<string, T>();
            string key;
            while ((key = Native.Text(Native.railbird_key(cast, Native.Bytes(path), entries.Count))) != null)
                entries.Add(key, read(path + "." + key));
            return entries;
        }
    }

    static class Native
    {
        // On phones, IL2CPP compiles the sources into the game itself.
#if (UNITY_IOS || UNITY_ANDROID) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "railbird";
#endif
        [DllImport(Library)] public static extern IntPtr railbird_open();
        [DllImport(Library)] public static extern void railbird_close(IntPtr cast);
        [DllImport(Library)] public static extern IntPtr railbird_decide(IntPtr cast, byte[] request);
        [DllImport(Library)] public static extern IntPtr railbird_record(IntPtr cast, byte[] hand);
        [DllImport(Library)] public static extern IntPtr railbird_save(IntPtr cast, byte[] table);
        [DllImport(Library)] public static extern IntPtr railbird_restore(IntPtr cast, byte[] table, byte[] state);
        [DllImport(Library)] public static extern IntPtr railbird_forget(IntPtr cast, byte[] table);
        [DllImport(Library)] public static extern IntPtr railbird_about(IntPtr cast);
        [DllImport(Library)] public static extern int railbird_refused(IntPtr cast);
        [DllImport(Library)] public static extern IntPtr railbird_part(IntPtr cast, byte[] path);
        [DllImport(Library)] public static extern IntPtr railbird_key(IntPtr cast, byte[] path, int index);

        public static byte[] Bytes(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(IntPtr bytes) => Marshal.PtrToStringUTF8(bytes);
    }
}
