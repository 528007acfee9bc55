using System.Diagnostics;
using System.Numerics;
using System.Runtime.InteropServices;
using Mote;

/// <summary>A window of SDL 2, which stands in for a game's framework.</summary>
sealed class Window : IDisposable
{
    const string Sdl = "libSDL2-2.0.so.0";
    const uint Rgba = 0x16762004;

    readonly nint renderer;
    readonly int width, height;
    readonly int[] blendModes;
    readonly int[] sdlEvent = new int[14];
    long lastFrame = Stopwatch.GetTimestamp();
    nint texture;
    ulong atlasVersion;

    public Window(string title, int width, int height)
    {
        const uint video = 0x20, vsync = 4;
        const int anywhere = 0x1fff0000;
        const int zero = 1, one = 2, oneMinusColor = 4, oneMinusAlpha = 6, belowColor = 7, add = 1;
        (this.width, this.height) = (width, height);
        Require(SDL_Init(video) == 0);
        renderer = SDL_CreateRenderer(
            SDL_CreateWindow(title, anywhere, anywhere, width, height, 0), -1, vsync);
        Require(renderer != 0);
        int Mode(int source, int below) =>
            SDL_ComposeCustomBlendMode(source, below, add, zero, one, add);
        // In the order of Mote.Blend.
        blendModes =
            [Mode(one, oneMinusAlpha), Mode(belowColor, oneMinusAlpha), Mode(one, oneMinusColor)];
    }

    public void Draw(DrawList list)
    {
        const int linear = 1;
        if (list.AtlasVersion != atlasVersion)
        {
            if (texture != 0) SDL_DestroyTexture(texture);
            texture = SDL_CreateTexture(renderer, Rgba, 0, list.AtlasWidth, list.AtlasHeight);
            var pixels = list.CopyAtlas();
            Require(SDL_UpdateTexture(texture, 0, ref pixels[0], 4 * list.AtlasWidth) == 0);
            SDL_SetTextureScaleMode(texture, linear);
            atlasVersion = list.AtlasVersion;
        }
        SDL_SetRenderDrawColor(renderer, 11, 16, 32, 255);
        SDL_RenderClear(renderer);
        foreach (var batch in list.MeshBatches)
        {
            Require(SDL_SetTextureBlendMode(texture, blendModes[(int)batch.Blend]) == 0);
            SDL_RenderGeometry(
                renderer, texture, ref list.Vertices.Array![0], list.Vertices.Count,
                ref list.Indices.Array![batch.First], batch.Count);
        }
    }

    /// <summary>Returns false once the window is closed.</summary>
    public bool Poll(out Vector2? click)
    {
        const int quit = 0x100, mouseDown = 0x401;
        click = null;
        while (SDL_PollEvent(sdlEvent) != 0)
        {
            if (sdlEvent[0] == quit) return false;
            if (sdlEvent[0] == mouseDown) click = new Vector2(sdlEvent[5], sdlEvent[6]);
        }
        return true;
    }

    public double SecondsSinceLastFrame()
    {
        var before = lastFrame;
        lastFrame = Stopwatch.GetTimestamp();
        return Stopwatch.GetElapsedTime(before, lastFrame).TotalSeconds;
    }

    public void Present() => SDL_RenderPresent(renderer);

    public void SavePicture(string file)
    {
        var pixels = GC.AllocateArray<int>(width * height, pinned: true);
        Require(SDL_RenderReadPixels(renderer, 0, Rgba, pixels, 4 * width) == 0);
        var surface = SDL_CreateRGBSurfaceWithFormatFrom(
            pixels, width, height, 32, 4 * width, Rgba);
        Require(SDL_SaveBMP_RW(surface, SDL_RWFromFile(file, "wb"), 1) == 0);
        GC.KeepAlive(pixels);
    }

    public void Dispose() => SDL_Quit();

    static void Require(bool succeeded)
    {
        if (!succeeded) throw new IOException(Marshal.PtrToStringUTF8(SDL_GetError()));
    }

    [DllImport(Sdl)]
    static extern int SDL_Init(uint flags);
    [DllImport(Sdl)]
    static extern void SDL_Quit();
    [DllImport(Sdl)]
    static extern nint SDL_GetError();
    [DllImport(Sdl)]
    static extern int SDL_PollEvent([Out] int[] into);
    [DllImport(Sdl)]
    static extern nint SDL_CreateWindow(
        string title, int x, int y, int width, int height, uint flags);
    [DllImport(Sdl)]
    static extern nint SDL_CreateRenderer(nint window, int driver, uint flags);
    [DllImport(Sdl)]
    static extern int SDL_ComposeCustomBlendMode(
        int source, int below, int operation, int sourceAlpha, int belowAlpha, int alphaOperation);
    [DllImport(Sdl)]
    static extern nint SDL_CreateTexture(
        nint renderer, uint format, int access, int width, int height);
    [DllImport(Sdl)]
    static extern void SDL_DestroyTexture(nint texture);
    [DllImport(Sdl)]
    static extern int SDL_UpdateTexture(nint texture, nint rect, ref Color pixels, int pitch);
    [DllImport(Sdl)]
    static extern int SDL_SetTextureScaleMode(nint texture, int mode);
    [DllImport(Sdl)]
    static extern int SDL_SetTextureBlendMode(nint texture, int mode);
    [DllImport(Sdl)]
    static extern int SDL_SetRenderDrawColor(nint renderer, byte r, byte g, byte b, byte a);
    [DllImport(Sdl)]
    static extern int SDL_RenderClear(nint renderer);
    [DllImport(Sdl)]
    static extern int SDL_RenderGeometry(
        nint renderer, nint texture, ref Vertex vertices, int vertexCount, ref int indices,
        int count);
    [DllImport(Sdl)]
    static extern void SDL_RenderPresent(nint renderer);
    [DllImport(Sdl)]
    static extern int SDL_RenderReadPixels(
        nint renderer, nint rect, uint format, [Out] int[] pixels, int pitch);
    [DllImport(Sdl)]
    static extern nint SDL_CreateRGBSurfaceWithFormatFrom(
        int[] pixels, int width, int height, int depth, int pitch, uint format);
    [DllImport(Sdl)]
    static extern nint SDL_RWFromFile(string file, string mode);
    [DllImport(Sdl)]
    static extern int SDL_SaveBMP_RW(nint surface, nint to, int close);
}
