from regression_geometry.cli import main

if __name__ == "__main__":
    main()
