#include "read/preprocessor.hpp"
#include "studio.hpp"
#include "support/expect.hpp"
#include "support/suite.hpp"

#include <random>

using namespace shaders;

/// What is done to mend some shaders must not break or change the others.
class ShaderIdioms : public QObject {
    Q_OBJECT

    std::optional<testing::GlContext> studio_;

    static std::string version() { return epoxy_is_desktop_gl() ? "#version 330\n" : "#version 300 es\n"; }

    static bool compiles(const std::string& code) {
        const std::string source = version() + code;
        const char* text = source.c_str();
        const GLuint shader = glCreateShader(GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        GLint compiled = GL_FALSE;
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        glDeleteShader(shader);
        return compiled != GL_FALSE;
    }

    static std::optional<int> driverMacro(const std::string& name) {
        if (name == "__VERSION__") {
            return epoxy_is_desktop_gl() ? 330 : 300;
        }
        return name == "GL_ES" && !epoxy_is_desktop_gl() ? std::optional(1) : std::nullopt;
    }

    static QString colorOf(const std::string& code) {
        try {
            return Take(code).color();
        } catch (const ShaderError& error) {
            return error.what();
        }
    }

    static void row(const char* name, const QString& globals, const QString& body, const QString& condition) {
        QTest::newRow(name) << globals + "\nvoid mainImage(out vec4 O,vec2 U){" + body + "O.g+=float(" +
                                   condition + ");}";
    }

    static std::string randomCondition(std::mt19937& random, int depth) {
        const auto pick = [&](std::initializer_list<const char*> all) {
            return std::string(all.begin()[random() % all.size()]);
        };
        if (depth == 0) {
            return pick({"", "", "!", "~", "- "}) +
                   pick({"0", "1", "2", "010", "0xA", "3u", "A", "F(A)", "defined A", "defined(B)"});
        }
        std::string text = randomCondition(random, depth - 1);
        text += pick({"||", "&&", "|", "^", "&", "==", "!=", "<", ">", "<=", ">=", "+ ", "- ", "*", "/2+ ",
                      "%3- ", "<<1|", ">>1&"});
        text += randomCondition(random, depth - 1);
        return random() % 2 == 0 ? "(" + text + ")" : text;
    }

private Q_SLOTS:
    void initTestCase_data() { addBothApis(); }
    void init() {
        QFETCH_GLOBAL(bool, gles);
        studio_.emplace(gles);
    }

    void aValidShaderKeepsItsMeaning_data() {
        QTest::addColumn<QString>("code");
        row("a provided name wraps itself",
            "#define iTime (iTime*.5+2.)\n#define iResolution (iResolution*2.)", "",
            "iTime==2.&&iResolution.x==16.");
        row("a provided name is a macro for a while", "#define iTime 3.\nfloat t=iTime;\n#undef iTime", "",
            "t==3.&&iTime==0.");
        row("a branch for another player",
            "#ifdef STANDALONE\nuniform float iTime;\nout vec4 color;\nvoid "
            "main(){mainImage(color,gl_FragCoord.xy);}\n#endif",
            "", "iTime==0.");
        row("a macro declares a uniform", "#define UNIFORM(t,n) uniform t n;\nUNIFORM(vec3,iResolution)", "",
            "iResolution.y==4.");
        row("a struct has a provided name", "struct DATE{float day;};", "DATE d;", "d.day==0.");
        row("prose in #if 0",
            "#if 0\nit's naïve { float iTime;\n#include <x>\n#else\nfloat a=iResolution.x;\n#endif", "",
            "a+iTime==8.");
        row("branches split a declaration",
            "float h=iResolution.y,\n#if HW_PERFORMANCE==0\nq=h\n#else\nq=0.\n#endif\n;float r=q;", "",
            "r==4.");
        row("branches split a function",
            "#if 1\nfloat f(float x){\n#else\nfloat f(vec2 x){\n#endif\nreturn x;}\nfloat h=f(2.);", "",
            "h==2.");
        row("the driver's macros",
            "#if defined GL_ES==(__VERSION__==300)&&!defined(GL_NO_such)&&__LINE__==1\nfloat a=1.;\n#endif",
            "", "a==1.");
        row("an array starts from a global", "#define PI 3.14\nfloat h=PI/4.;float a[2]=float[](h,h);", "",
            "a[1]==PI/4.");
        row("arrays in every spelling",
            "float h=iResolution.y,a[]=float[](h,max(h,5.)),b[]=a;float[2] c=b,d=c;float[] "
            "e=d,f=float[](e[1]);float z[2],y=z[1]+f[0];",
            "", "y==5.&&f.length()==1");
        row("structs start from a global",
            "float h=iResolution.y;struct S{float v[2];}s=S(float[](h,h)),t=s;S u=t;", "", "u.v[1]==4.");
        row("a type is a macro", "#define F float\n#define D(n,v) F n=v;\nF h=iResolution.y;D(k,h*2.)", "",
            "k==8.");
        row("a power of a call", "float calls;float n(float x){calls++;return x;}",
            "float p=pow(n(iTime)-2.,3.);", "abs(p+8.)<.01&&calls==1.");
        row("a power in a macro", "#define N (3.)\n#define CUBE(x) pow(x,N)", "float x=iTime-2.,p=CUBE(x++);",
            "abs(p+8.)<.01&&x==-1.");
        row("a power of a vector", "", "vec2 p=pow(iTime-vec2(2,3),vec2(3));",
            "distance(p,vec2(-8,-27))<.01");
        row("a local called abs", "", "float abs=iTime-2.,p=pow(abs,2.)+pow(abs,3.);", "p>-4.01&&p<-3.99");
        row("a power is a constant", "const float K=pow(-2.,3.);struct S{float v[int(pow(2.,2.)+.5)];};",
            "float b,a[int(pow(2.,3.)+.5)];S s;", "abs(K+8.)<.01&&a.length()+s.v.length()==12");
        row("an overload beside a constant",
            "float max(vec3 v){return max(v.x,max(v.y,v.z));}\nconst float K=max(.2,.3);", "",
            "K==.3&&max(vec3(1,3,2))==3.&&max(ivec2(1),2).x==2");
        row("an overload of as many parameters",
            "struct S{int v;};S min(S a,S b){return S(min(a.v,b.v));}\nconst int N=min(2,3);",
            "const int M=min(N,1);float a[min(N,4)];",
            "min(S(4),S(5)).v+M+a.length()==7&&min(ivec2(3),ivec2(2)).y==2");
        row("an overload of length", "struct S{vec2 v;};float length(S s){return length(s.v);}",
            "float a[3];", "length(S(vec2(0,2)))==2.&&a.length()==3");

        row("macros hide our words", "#define length(v) 7.\n#define main 1.\n#define abs(x) x\nfloat g[2];",
            "", "length(U)+main+g[1]+floor(pow(iTime-2.,2.)+.5)==12.");
        row("loops and commas", "#define L(n) for(float i;i++<n;)\n#define R return\nfloat f(float x){R x;}",
            "float s,t;L(3.)s+=f(i),t++;for(int j,k=2;j<k;s++,j++);", "s==8.&&t==3.");
        row("a variable after a label", "",
            "float s;for(int i;i<2;i++)switch(iFrame){case 0:float a;s+=++a;}", "s==2.");
        row("signs do not join", "#define N -1.\n#define NEG(x) -x\n#define M -", "float a=1.;",
            "a-N==2.&&NEG(-a)==1.&&a M-a==2.&&1e-1<a");
        row("pasting", "#define V(n) vec##n\n#define OP(a,o) a o##= 2.\n#define J(a,b) a##b",
            "V(2) v;OP(v,+);float J(,x)=J(1,.5);", "v.y==2.&&x==1.5");
        row("a macro names a macro",
            "#define S smoothstep\n#define T(f) f(2.)\n#define D(x) (x+x)\n#define E D\n#define Z() 0.",
            "float D=1.;", "T(D)+E(D(D))+Z()+S(0.,1.,2.)==9.");
        row("continued lines", "#define A(x) x+\\\n x\nflo\\\nat a=1\\\n.5; // and \\\nthis too",
            "a+\\\n=1.;", "A(a)==5.");
        row("a pasted channel", "#define T(n) texture(iChannel##n,U)", "", "T(1).a>0.");
        row("a variable called texture", "float texture=1.;", "", "texture2D(iChannel0,U).a*texture>0.");
        QTest::newRow("mainImage is a macro") << "#define mainImage(O,U) float g;O.g+=++g";
        QTest::newRow("mainImage is wrapped")
            << "void inner(out vec4 O,vec2 U);void mainImage(out vec4 O,vec2 U){inner(O,U);O=O.grba;}\n"
               "#define mainImage inner\nvoid mainImage(out vec4 O,vec2 U){O.r++;}";
        QTest::newRow("a header and a dead main")
            << "/*{}*/\nvoid mainImage(out vec4 O,vec2 U){O.g=iResolution.x;}\n#if 0\nvoid main(){}\n#endif";
        QTest::newRow("ISF for two players")
            << "/*{\"INPUTS\":[{\"NAME\":\"g\",\"TYPE\":\"float\",\"DEFAULT\":1}]}*/\n"
               "#ifdef GLSLSANDBOX\n#define TIME time\n#endif\n#if 1\n#else\nuniform float g;\n#endif\n"
               "void main(){gl_FragColor=vec4(TIME,g,0,1);}";
    }

    void aValidShaderKeepsItsMeaning() {
        QFETCH(QString, code);
        QCOMPARE(colorOf(code.toStdString()), "#00ff00");
        // It must not have needed the second try, as written, which would lose the mends.
        const Listing normalised =
            translate(shaderOf(code.toStdString()), driverMacro, Treatment::normalised).fragment;
        QVERIFY2(compiles(passLine(0) + normalised.text), normalised.text.c_str());
    }

    void whatMendingBreaksIsCompiledAsWritten() {
        // The zero that `b` would get names a type that `a` has just hidden.
        const std::string code = "struct S{float v;};\n#define G 1.\n"
                                 "void mainImage(out vec4 O,vec2 U){S S,b;b.v=G;O=vec4(0,b.v,iTime,1);}";
        QVERIFY(!compiles(translate(shaderOf(code), driverMacro, Treatment::normalised).fragment.text));
        QCOMPARE(colorOf(code), "#00ff00");
    }

    void anInitialiserThatCannotMoveStillRunsInOrder() {
        if (!epoxy_is_desktop_gl()) {
            QSKIP("GLSL ES has no initialiser lists");
        }
        QCOMPARE(colorOf("float h=iResolution.y;float a[2]={h,h};\n"
                         "void mainImage(out vec4 O,vec2 U){O.g=a[1]/4.;}"),
                 "#00ff00");
    }

    void conditionsAgreeWithTheDriver() {
        std::mt19937 random(8);
        for (int round = 0; round < 200; ++round) {
            const std::string code =
                "#define A 1+2\n#define F(x) x*2\n#if " + randomCondition(random, 2) + "\nwrong\n#endif\n";
            const bool skipped = preprocess("", scan({"", code}).tokens, driverMacro).code.empty();
            QVERIFY2(skipped == compiles(code + "void main() {}\n"), code.c_str());
        }
    }

    void aDirectivesFaultHasItsLine() {
        const auto error = [](const std::string& code) {
            return colorOf("void mainImage(out vec4 O,vec2 U){}\n" + code);
        };
        VERIFY_HAS(error("#if 1\n"), "test.fs:2: this #if is never closed");
        VERIFY_HAS(error("#endif"), "test.fs:2: this #endif has no #if");
        VERIFY_HAS(error("#if 1.5\n#endif"), "test.fs:2: #if needs an expression of whole numbers");
        VERIFY_HAS(error("#if 1/0\n#endif"), "test.fs:2: #if needs");
        VERIFY_HAS(error("#if 1/4294967296\n#endif"), "test.fs:2: #if needs");
        VERIFY_HAS(error("#define"), "test.fs:2: #define needs a name");
        VERIFY_HAS(error("#define F(a"), "test.fs:2: a macro's parameters");
        VERIFY_HAS(error("#error set AA first"), "test.fs:2: #error set AA first");
        VERIFY_HAS(error("#include \"common.glsl\""), "paste that file's code here");
        VERIFY_HAS(error("#define F(a) a\nF(1,2)"),
                   "test.fs:3: the macro \"F\" takes 1 argument, and is given 2");
        VERIFY_HAS(error("#define F(a) a\nF(1"), "test.fs:3: the bracket after \"F\" is never closed");
        VERIFY_HAS(error("#define X lost\n\nfloat a=X;"), "test.fs:4: ");
    }

    void macrosHaveLimits() {
        const std::string start =
            "/*{}*/void main(){}\n#define D(x) x x\n#define B(x) ((((((((((x))))))))))\n";
        const auto nested = [](const std::string& macro, std::size_t depth) {
            return QString::fromStdString(macro + "(").repeated(static_cast<qsizetype>(depth)).toStdString() +
                   "a_long_name_that_fills_the_limit_soon" + std::string(depth, ')');
        };
        VERIFY_HAS(colorOf(start + nested("D", 40)), "test.fs:4: its macros make more than 2,000,000 bytes");
        VERIFY_HAS(colorOf(start + nested("B", 30)), "test.fs:4: brackets nest more than 256 deep");
    }
};

IDLEGLOW_SUITE(ShaderIdioms)
#include "idioms_test.moc"
