; Bunkers that wear away pixel by pixel, around each hit.

DamageBunker:
        PUSH    H
        CALL    SparkAt
        POP     H
        LXI     D,-(BlastArt.width/2*256+BlastArt.height/2)
        DAD     D
        LXI     D,BlastArt
        MVI     B,BlastArt.width
        JMP     CarveBunker

BlastArt: SPRITE
        ..#..#.
        #..##..
        ..####.
        .#####.
        ######.
        .####.#
        ..###..
        .#..#..
        ENDS
